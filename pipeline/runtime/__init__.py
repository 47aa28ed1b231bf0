"""Files, folders, processes and the versions of code: nothing here knows what an annotation is."""
