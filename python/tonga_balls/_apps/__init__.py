"""The command and the page, with the words and the opponents that both use."""
