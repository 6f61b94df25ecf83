"""Are seven tactics enough? `python -m tutor.survey` asks, holding by holding."""
