"""The server's half of the web page. The browser's half is in `static`."""
