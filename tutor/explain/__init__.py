"""From a proved result to the words a bridge book would use."""
