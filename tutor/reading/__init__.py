"""From what people type or save to the question they are asking."""
