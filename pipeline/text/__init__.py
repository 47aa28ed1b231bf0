"""From a user's text to the text that the parser sees: markup, the shape of a text, and capitals."""
