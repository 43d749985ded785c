"""The program: the commands and the window. Nothing else imports it."""
