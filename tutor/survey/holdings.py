from tutor.tools.survey.holdings import chosen_holdings

__all__ = ["chosen_holdings"]
