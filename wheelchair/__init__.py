"""The application: settings, maps, store, posts, the ride, HTTP, the command line and the page."""
