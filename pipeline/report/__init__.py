"""Result tables, the HTML report and the document viewer."""
