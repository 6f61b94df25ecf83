"""The local server and the static site. Nothing here runs in the browser."""
