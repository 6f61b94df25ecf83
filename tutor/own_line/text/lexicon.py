"""The words of `--line`. Each class of synonyms is one terminal of `line.lark`."""

from typing import Final

from tactics.cards import ACE, JACK, KING, QUEEN, TEN
from tutor.model.text.prose import number

RANKS: Final = {"ace": ACE, "king": KING, "queen": QUEEN, "lady": QUEEN, "jack": JACK}
RANKS.update({"knave": JACK, "deuce": 2} | {number(card): card for card in range(2, TEN + 1)})
_RANK: Final = rf"(?:{'|'.join(RANKS)}|10|[akqjt2-9])"
_SUIT: Final = r"(?:spade|heart|diamond|club|trump)"
_COUNT: Final = r"(?:a single|one more|an?|one|another|two|both|a couple of|three|four|[1-4])"
_NTH: Final = r"(?:first|second|third|fourth|fifth|sixth|1st|2nd|3rd|4th)"
_THE_TRICK: Final = rf"(?: the trick|(?= the {_NTH} round))"
_HAND: Final = r"(?:north|south|dummy|table|board|(?:my |your |declarer's |closed )?hand)"
_DEFENDER: Final = r"(?:east|west|[lr]ho|(?:left|right)[- ]hand opponent|(?:second|fourth) hand)"
_FINESSE: Final = r"(?:finesse|hook)"
_LOW: Final = r"(?:low|small|little)"
_APPEAR: Final = r"(?:appear|drop|fall|show(?: up)?|come down|turn up|pop up)"
_NOT: Final = r"(?:(?:does|do|did|has|is|was) ?n[o']?t(?: yet)?|fails to)"
_BREAK: Final = r"(?:[12]-1|[23]-2|[34]-3|two-two|three-(?:two|three))"
# All that a reason may say, so that it can never swallow an instruction.
_LIE: Final = (
    rf"(?: (?:[0-6]-[0-6]|{_RANK}|{_DEFENDER}(?:'s)?|[akqjt]*x+|the|an?|for|that|of|it|it's|they"
    r"|to (?:drop|catch|find|pin|fell|fall|be)|is|are|has|holds|with|or|both|all|suit|honou?rs?"
    r"|bad|even(?:ly)?|stiff|bare|singleton|doubleton|on ?side|off ?side|well placed|right"
    r"|drops?|falls?|comes? down|they're|breaks?|splits?)\b)+"
)
_FILLERS: Final = (
    r"the|just|simply|please|instead|maybe|probably|perhaps|always|straight(?: away| off)?"
    r"|immediate(?:ly)?|an immediate|at once|right away|completely|cheaply|as well|too|in turn|so"
    r"|(?:i|we|you)(?:'d|'ll| would| will| should| can| think)?|let's|early(?: on)?|also"
    rf"|{_SUIT}s|(?:ending|finishing)(?: up)? (?:in|on) (?:the )?{_HAND}|right off the bat"
    r"|going to|want to|(?:i'm|am) going to|gonna|best (?:is )?to|(?:it's|it is) (?:best|right) to"
    r"|obviously|of course|clearly|naturally|boldly|quietly|still|as usual|for now|up front"
    r"|this time|with (?:any )?luck|hopefully|at least"
    rf"|{_SUIT}(?= (?:finesse|hook|{_RANK})\b)|(?:of|in) {_SUIT}s|(?:of|in) the suit"
    r"|in (?:that|this) (?:case|order)|(?:if|as) (?:need be|needed|necessary|possible)"
    r"|(?:my )?(?:line|plan)(?: is(?: to)?|:)|two-way"
    r"|restricted[- ]choice(?= fin| hook)|(?<=, )lose it|which (?:wins|holds)"
    rf"|(?:losing|which loses)(?: to (?:the |an? )?(?:{_RANK}|honou?r|{_DEFENDER})"
    rf"(?: or (?:the )?{_RANK})?)?(?= ?(?:$|[,.;)]|and |then ))"
    r"|(?:(?:when|once|after|on) (?:i |you |we )?)?(?:regain(?:ing)? the lead|win the return)"
    r"|(?:when|once) (?:(?:i|you|we)(?: get| am| are|'m|'re) )?(?:back in|in again|next in)"
    r"(?! (?:hand|dummy))|(?:when|once) (?:i|you|we) get (?:in|the lead)(?: back| again)?"
    rf"|(?:rather than|instead of|not) (?:the )?{_RANK}"
    r"|(?:rather than|instead of) (?:play(?:ing)? for )?the drop|, ruffing when (?:you|i) can"
)
_REASONS: Final = (
    rf"so as not to block the suit|so that {_HAND} can keep the lead|to put {_HAND} on lead"
    rf"|to keep the lead in {_HAND}|to keep a way into \w+'s hand|to unblock|for safety"
    r"|overtaking if need be|(?:to (?:tempt|induce|invite)|hoping for) a cover(?! with)"
    r"|as a (?:safety play|precaution)|^(?:(?:take |make )?(?:a |the ))?safety[- ]play(?: of| is)?"
    r"|(?:to (?:keep|preserve|retain)|keeping|preserving|retaining) (?:the |a |an |my |both )?"
    r"(?:tenaces?|entry|entries|communications?|control)"
    rf"|(?:to keep|keeping) {_DEFENDER} (?:off (?:the )?lead|out)|into the safe hand"
    r"|to (?:test|establish|set up|clear) the suit|(?:to|and) see what (?:happens|falls|drops)"
    r"|(?:and )?hop(?:e|ing)(?: for the best)?(?=[.!]*$)|and pray|eight ever"
    rf"|(?:hoping|hope|assume|(?:just )?in case|to (?:guard|protect) against){_LIE}"
    rf"|(?:guarding against|(?:to cater|catering) (?:for|to)|(?:trying|intending) to pin){_LIE}"
    r"|(?<!try )(?<!play )(?:to (?:try to )?|trying to )"
    rf"(?:drop|catch|fell|pin|pick up|(?:drive|knock|force) out){_LIE}"
    rf"|^(?:take |try )?(?:the |an? )?(?:obligatory |intra-?){_FINESSE}(?=:)"
    rf"|play(?:ing)? {_DEFENDER} for (?:the |a )?"
    rf"(?:{_RANK}[- ]doubleton|doubleton {_RANK}|[akqj]x)(?=:)"
    rf"|(?<=, )playing {_DEFENDER} for (?:the |a )?(?:{_RANK}[- ]doubleton|doubleton {_RANK})"
)

# The longest match wins, and then the first. NOISE is dropped.
CLASSES: Final = {
    "HOPE": rf"(?:hoping|hope|assume)(?: that| for)? (?:the |an? )?(?:{_RANK}|honou?r)"
    r"(?: is| to be)? (?:on ?side|well placed|right)",
    "HOPE_FOR_DROP": rf"hope for (?:a |an |the )?(?:drop|(?:{_BREAK}|even|good) (?:break|split))"
    rf"|^hop(?:e|ing)(?: that| for)? (?:the |an? )?(?:{_RANK} (?:drops|falls|comes down)"
    rf"|(?:stiff|bare|singleton) {_RANK}(?: off ?side)?)(?=[.!]*$)",
    "NOISE": f"{_FILLERS}|{_REASONS}",
    "REGARDLESS": r"regardless|either way|win or lose|whatever happens|anyway"
    r"|whether (?:or not )?(?:it|that) (?:wins|holds|loses|works)(?: or (?:not|loses|wins))?"
    r"|in (?:any|either) (?:case|event)|no matter what",
    # Verbs
    "CASH": r"cash(?:ing|ed)?(?: off)?|(?:lay(?:ing)?|put|slap|slam|plunk|plop) down"
    r"|(?:bang|bash|plonk)(?:ing)?(?: down| out| off)?|play(?:ing)? (?:off|out)|lead out|draw"
    r"|test(?: the suit)? with|knock off|collect|score|grab|pull",
    "TAKE": rf"take|taking|(?:risk|chance|attempt|do|use|rely on)(?= (?:the|a) {_FINESSE})"
    r"|fall back on",
    "PUT": r"put|send|slide|shove|slip|get",
    "CLEAR": r"out of the way",
    "UNBLOCK": r"unblock",
    "UNBLOCKING": r"unblocking|dropping|throwing",
    "LEAD": r"lead(?:ing)?|advance|continue(?: with)?|exit(?: with)?|table(?= the)"
    r"|(?:tempt|induce|invite) a cover with",
    "UNDERLEAD": r"underlead(?:ing)?",
    "FORCE": r"(?:drive|knock|force) out|dislodge",
    "PLAY": r"play",
    "PLAYING": r"playing",
    "RUN": r"run(?:ning)?|float(?:ing)?|pass(?:ing)?|push(?:ing)?|ride|sail",
    "LET": r"let(?:ting)?",
    "GO": r"go|(?:go|run|ride) a?round",
    "RUN_IT": r"(?:(?:intend|plann|mean)ing to )?"
    r"(?:let(?:ting)? it (?:run|ride|go|float|slide)|(?:run(?:ning)?|(?:float|pass)(?:ing)?) it)"
    r"(?: a?round)?|(?:push|run) it through(?=$|[,.;]| and| then)|for a finesse",
    "INSERT": r"insert(?:ing)?|(?:put(?:ting)?|stick(?:ing)?|slip|pop) in"
    r"|(?:intend|plann|mean)ing to (?:play|insert|put in)",
    "TRY": r"try(?:ing)?|guess|(?:try|guess|decide|choose|opt) to(?= [a-z]{4})(?! hand| dummy)",
    "RISE": r"(?<!should it )(?:win(?:ning)?|rise|rising|go(?:ing)? up|hop up|fly|take it|win it)"
    r"(?: with)?"
    r"|put(?:ting)? up|cover(?: it)? with|(?:play|go|(?:second|third) hand) high"
    r"|(?:win|take) (?:the|this) (?:trick|lead)(?: with)?|(?:step|jump|shoot) up(?: with)?",
    "RUFF": r"ruff(?:ing)?|trump(?:ing)?",
    "RUFF_OUT": r"(?:ruff|trump)(?:ing)? (?:(?:it|them|the suit) (?:out|good)|out(?: the suit)?)"
    r"|(?:set up|establish) the suit (?:by ruffing|with (?:a ruff|ruffs))",
    "RUFFING_FINESSE": rf"(?:a )?ruffing[- ]{_FINESSE}",
    "RUFFING_A_COVER": r"(?:ruffing(?: it)?|ruff it) if "
    rf"(?:(?:it is |it's )?covered|(?:{_DEFENDER}|he) covers)",
    "DISCARD": r"(?:discard|pitch|sluff|shed)(?:ing)?"
    rf"(?: (?:a loser|a {_SUIT}|a card|one|something))?(?: on it)?"
    rf"|throw(?:ing)? (?:a loser|a {_SUIT}|something)(?: away| on it)?|(?:don't|do not) ruff",
    "WAIT": rf"see what {_DEFENDER} (?:plays|does)|wait(?: and see)?",
    "OVERTAKE": r"overtak(?:e|ing)(?: it)?(?: with)?",
    "COVER": r"(?:cover(?:ing)?|beat(?:ing)?)(?: it| him)?"
    rf"(?: (?:{_DEFENDER}'s|his|the) card| what(?:ever)? (?:{_DEFENDER}|he) plays| {_DEFENDER})?"
    r"(?: cheaply| as cheaply as (?:possible|(?:you|i) can))?(?: if (?:you|i) can)?"
    r"|win(?:ning)?(?: it)? (?:cheaply|as cheaply as (?:possible|(?:you|i) can))"
    rf"|(?:finesse|to) the {_RANK} \(or whichever card just beats {_DEFENDER}'s\)"
    r"|cover an honou?r with an honou?r",
    # "A finesse" and "A, finesse the jack" differ only in what stands around them.
    "FINESSE": rf"finess(?:e|ing)|hook(?:ing)?|(?:(?<=take )|(?<=try )|(?<=then ))a {_FINESSE}"
    rf"|a {_FINESSE}(?= ?(?:$|[,.;]|(?:against|and|of|then|through|to|for|if)\b))"
    rf"|(?:an? )?(?:simple|ordinary|normal|straight|regular) (?:{_FINESSE}|one)"
    r"|(?:intend|plann)ing to finesse",
    "NO_FINESSE": rf"(?:don't|do not|never|no|rather than|instead of|without|refuse|spurn)"
    rf"(?: take| taking)?(?: the| a)? (?:{_FINESSE}|finessing|hooking)"
    r"|(?<=, )playing for the drop",
    "NEXT_FINESSE": rf"(?:an)?other {_FINESSE}|(?:a )?second {_FINESSE}",
    "BACKWARD": rf"(?:a )?backwards? {_FINESSE}|{_FINESSE} backwards?",
    "CHINESE": rf"(?:a )?chinese {_FINESSE}",
    "FINESSES": rf"(?:{_COUNT}(?<!a)|repeated) (?:finesse|hook)s?",
    "DEEP": r"(?:a )?deep[- ](?:finesse|hook)|(?:finesse|hook) deep(?:ly)?",
    "DOUBLE": r"(?:a )?(?:double|combination)[- ](?:finesse|hook)",
    "MARKED": r"(?:any |a )?(?:marked|proven) (?:finesse|hook)s?"
    rf"|{_FINESSE} (?:against |through )?(?:his partner|the other (?:guy|defender|opponent))"
    rf"|{_FINESSE} accordingly|keep leading through (?:his partner|{_DEFENDER})(?=$|[.;)])",
    "REPEAT": r"repeat(?:ing)?(?: it| that| the (?:process|play))?"
    r"|(?:do|try) (?:it|that|so) (?:again|once more)|(?:do )?(?:the )?same(?: thing)?(?: again)?"
    r"|ditto|rinse and repeat|keep going",
    "DUCK": r"duck(?:ing|ed)?(?: it| completely)?"
    rf"|hold(?:ing)?[- ](?:up|off)(?: (?:with )?(?:the|my|your) {_RANK})?"
    rf"|let {_DEFENDER} (?:hold|have|win) (?:it|the trick)|(?:don't|do not) cover",
    "CONCEDE": r"(?:give|giving) (?:up|away|them)|conced(?:e|ing)|(?<!should it )lose|losing"
    r"|surrender"
    r"|let them (?:have|win)",
    "CONCEDE_SOME": rf"give {_COUNT}(?: tricks?| rounds?)? (?:up|away)"
    r"|(?:take|concede|lose|give up) (?:a|the|my|your) loser",
    "CROSS": r"(?:cross(?:ing)?|com(?:e|ing)|go(?:ing)?|get(?:ting)?|return(?:ing)?)"
    r"(?: back| over| across)(?: over)?|cross(?:ing)?|come|get|return(?:ing)?|(?:re-?)?enter"
    rf"|(?<!low )(?<!small )(?<!lead )back(?= (?:to|in) {_HAND}\b(?!'))",
    "OUTSIDE": r"(?:in|with|via|using|through) (?:another suit|an entry"
    r"|an? (?:side|outside)[- ](?:suit|entry))"
    rf"|(?:with|via) a {_SUIT}",
    # Cards
    "LOW": rf"(?:(?<!the )(?<!cash )a |another )?{_LOW}(?: card| one| spot| {_SUIT})?|x"
    rf"|a {_SUIT}(?! (?:back )?to {_HAND}\b(?!'))|a spot(?: card)?"
    r"|second hand low|one(?= (?:up|to|towards?|from) (?!the top))",
    "HONOUR": r"(?:an|another|any|one|either|(?:the )?other|a second|one of the) honou?rs?"
    r"|(?:remaining|missing|last|outstanding) honou?rs?"
    r"|honou?rs?|tenace",
    "TOPS": rf"(?:all (?:of )?)?(?:{_COUNT} (?:of )?)?(?:(?:the|my|your|our) )?"
    r"(?:other |remaining )?"
    rf"(?:(?:top|high|big) (?:honou?r|card|trick|one|winner|{_SUIT})s?|winners?|masters?|tops)"
    rf"|top (?:two|three|four|[2-4])(?: honou?rs| cards| tricks| {_SUIT}s)?|(?:one|two|three) top"
    r"|(?:two|both|three) honou?rs",
    "ANOTHER": r"another(?: one)?|(?<!on )a (?:second|third|fourth) round(?! finesse| hook)",
    "EXCEPT": r"\(not|but not|other than",
    "ANY_BUT": r"(?:anything|any card) (?:but|except)",
    "HIGHER": r"or (?:higher|above|better)",
    "LOWER": r"or (?:lower|below|less)",
    "SPARES": rf"\(or the {_RANK}(?:,? (?:or )?{_RANK})*, if you still hold (?:it|one)\)",
    "UNDER": r"under(?:neath)?(?: it)?",
    # Plans
    "TOP": r"from the top(?: down)?|(?:from |off )?top[- ]down|off the top|from top",
    "CASH_OUT": r"cash(?:ing)? out|(?:run|cash|play out|bash out) the (?:suit|rest)|play on"
    r"|keep leading the suit"
    r"|(?:cash your winners|play your high cards), (?:north|south|east|west)'s first"
    r"|play from the top, cashing (?:north|south|east|west)'s winners first"
    r"|play from the top, taking (?:north|south|east|west)'s winners as soon as they are good",
    "AS_BEST": r"play on as best you can|play on with every card marked",
    "DROP": rf"(?:(?:a |an )?(?:even|good|favou?rable) |(?:the suit|them|it|{_SUIT}s) to |a )"
    r"(?:break|split)"
    rf"(?: evenly| {_BREAK})?"
    rf"|(?:a |(?:the suit|them|it|{_SUIT}s) to be )?{_BREAK}(?: break| split)?"
    r"|(?:to )?(?:drop|fall|fell|come down)|(?:dropp|fall)ing|nine never",
    "SPLIT": r"(?:split|divided) honou?rs|honou?rs (?:to be )?(?:split|divided)",
    "SINGLETON": r"(?:a |to be )?(?:singleton|stiff|bare)",
    "DOUBLETON": r"(?:a |to be )?doubleton",
    "ONSIDE": r"(?:to be )?(?:on ?side|well placed|right)",
    "OFFSIDE": r"off ?side",
    # Places
    "HAND": _HAND,
    "OWNER": r"(?:north|south|dummy|declarer|table|hand)'s|my|your",
    "DEFENDER": _DEFENDER + r"|he|she|(?:my|your) (?:left|right)",
    "DEFENDERS": _DEFENDER + r"'s",
    "FROM_BOTH": r"(?:from|in) (?:both|each)(?: hands?| sides?)?|all round",
    "FROM": r"(?:away )?from|off|out of",
    "TO": r"(?:up |over |across |a?round )?to",
    "TOWARDS": r"(?:up )?(?:towards?|twds?)",
    "UP": r"up",
    "THROUGH": r"through|thru|past",
    "INTO": r"into",
    "AGAINST": r"against|vs\.?",
    "BACK": r"back|on the (?:way back|return)|coming back",
    "OTHER_WAY": r"(?:in )?(?:the )?(?:other|opposite) (?:way|direction)(?: a?round)?",
    "SAME_WAY": r"(?:in )?(?:the )?same (?:way|direction)",
    "IN": r"in|on",
    "FOR": r"for",
    "OF": r"of",
    "WITH": r"with",
    # Times
    "ROUNDS": rf"{_COUNT} (?:round|trick)s?(?: of {_SUIT}s)?|one"
    r"|(?<=duck |cash |ruff )(?:two|three)"
    rf"|(?<=ruff )(?:two|three|four|five|six) (?:(?:{_LOW} )?(?:card|one|{_SUIT})s|losers)"
    r"|(?<=ruff )a loser",
    "TIMES": r"once|twice|thrice|(?:two|three|four|[2-4]) times|x ?[23]|both times",
    "KEEP": r"keep(?: on)?|repeatedly|(?:each|every) time"
    r"|as (?:often|many times) as (?:possible|necessary|needed|(?:you|i) can)",
    "NTH": rf"(?:(?:on|at|in|for) )?(?:the |a )?(?:{_NTH}[- ](?:round|trick)"
    r"|(?:round|trick) (?:one|two|three|four|[1-4]))|(?<=lose |duck )the first(?: one)?"
    r"|(?<=up )the first(?: one)?"
    r"|on the (?:second|third)(?= ?(?:$|[,.;]|the |play |fin|hook))",
    "ANY_ROUND": r"(?:on|in|to|under) (?:either|any)(?: of (?:the|those|these)(?: two)?)?"
    r"(?: (?:round|trick)s?| of them)|(?:by|until) (?:then|now)|so far|along the way"
    r"|at any (?:point|time)",
    "FIRST": r"first(?:ly| of all| time(?: a?round)?)?|initially|to (?:start|begin)(?: with)?"
    r"|(?:start|begin|beginn)(?:ing)?(?: off)?(?: with| by)?",
    "NEXT_TIME": r"(?:on )?(?:the )?(?:next (?:time|round|trick)|(?:second|third) time)"
    r"(?: a?round)?|later(?: on)?|on the next",
    "NEXT": r"next|now|(?:a )?second(?:ly)?|third(?:ly)?|finally|last(?:ly)?|afterwards?"
    r"|subsequently",
    "AGAIN": r"again|once (?:more|again)|a (?:second|third) time|one more time",
    # Conditions
    "IF": r"if|when|assuming|provided|should(?= it| the| west| east| that)",
    "FAILING_THAT": r"(?:failing that|otherwise),? if",
    "UNLESS": r"unless",
    "OTHERWISE": r"otherwise|(?:or )?else|if not(?! covered)|failing that",
    "IT": r"it|this|that|them|the suit|everything",
    "WINS": rf"(?<=should it )(?:win|hold)|(?:(?<=if )|(?<=and ))(?:you|i|we) win{_THE_TRICK}"
    r"|wins|holds|works|succeeds|scores|(?:is )?successful|takes it",
    "LOSES": r"(?<=should it )(?:lose|fail)"
    rf"|(?:(?<=if )|(?<=and ))(?:you|i|we) lose{_THE_TRICK}"
    rf"|loses|fails|is (?:taken|captured)|{_NOT} (?:win|hold|work)",
    "TAKES": r"takes|takes it with|grabs|captures it with",
    "FORCES": r"(?:forces|draws)(?: out)?|(?:drives|knocks) out|fetches",
    "PLAYS": r"plays|(?:follows|rises|goes up|hops up|splits|covers) with|follows|puts (?:up|in)"
    r"|inserts|produces|contributes|sticks in|flies with|play(?= low| small| an hon)"
    r"|(?:has )?(?:played|dropped|followed with)(?= (?:the|an) )",
    "DROPS": r"drops?(?= (?:the|an) )|drops",
    "APPEARS": r"appears|falls|shows(?: up)?|comes down|(?:turns|pops) up|is played"
    r"|(?:has )?(?:appeared|dropped|fallen|fell|shown(?: up)?|c[ao]me down|turned up)",
    "BOTH_APPEAR": rf"both {_APPEAR}",
    "ABSENT": rf"{_NOT} (?:{_APPEAR}|appeared|dropped|fallen|played|shown up|turned up)"
    r"|is still out",
    "COVERS": r"covers|(?:(?:it's|is|gets) )?covered",
    "DUCKS": rf"ducks|{_NOT} cover(?:ed)?|(?:it's )?(?:not |un)covered",
    "VOID": r"shows? out|is void|has none|discards|(?:does ?n[o']t|fails to|cannot|can't) follow",
    "ANYONE": r"(?:either|an?|one) (?:defender|opponent)|either|(?:some|any)(?:one|body)|they",
    "NOBODY": r"nobody|no[- ]one|neither(?: defender| opponent)?",
    "NO": r"no",
    "NOTHING": r"nothing(?: (?:good|interesting|big))? (?:happens|drops|falls|appears)"
    rf"|(?:both|all|they)(?: defenders)? (?:follow|play) {_LOW}|only {_LOW} cards appear",
    "FOLLOW": r"(?:both|all|they|everyone|everybody)(?: defenders| opponents)? follows?(?: suit)?",
    # Joints
    "AFTER": r"after(?: first)?|having(?: first)?|once (?:i|you|we)(?:'ve| have)",
    "BEFORE": r"before",
    "THEN": r"then|followed by|after (?:that|which)|follow(?:ing)? (?:up )?with",
    "AND": r"and|plus",
    "OR": r"or",
    "BUT": r"but",
    "COLON": r"by|i\.?e\.?|that is|namely",
}
MARKS: Final = {
    "NOISE": r"[♠♥♦♣♤♡♢♧\"“”'`*•_]",
    "ARROW": r"[-=]*>+|[→⇒➔➜⟶]",
    "COMMA": r"[,/|-]+|\.\.+",
    "COLON": r":",
    "AND": r"[&+]",
    "SEMICOLON": r";",
    "STOP": r"[.!?]",
    "OPEN": r"[(\[]",
    "CLOSE": r"[)\]]",
}
TERMINALS: Final = tuple(dict.fromkeys(["CARD", "CARDS", *CLASSES, *MARKS]))


def known_words() -> set[str]:
    """Those that a slip of the fingers might have been meant for."""
    return {
        *RANKS,
        "finesse",
        "honour",
        "towards",
        "dummy",
        "twice",
        "otherwise",
        "repeat",
        "discard",
    }
