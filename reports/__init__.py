"""What pages are made of: templates, style sheets, scripts and the words of the course."""
