"""The tutor in a browser: a service that answers requests, and the two ways of hosting it."""
