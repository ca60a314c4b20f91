"""The command, the page with its server, and the UGI engine."""
