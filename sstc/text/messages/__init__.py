"""What must survive when a program's message is translated. Every format, the search and the checks read it here.

`patterns` and `dates` say what is copied as one token. `structure` takes apart the messages that hold several texts.
"""
