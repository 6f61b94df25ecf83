from tutor.tools.survey import chosen_holdings

__all__ = ["chosen_holdings"]
