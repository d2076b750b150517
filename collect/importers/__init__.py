"""One file a format. Every module here is an importer, and needs only:

    def read(content: object, source: Source) -> Iterable[Entry] | None

It returns None if the content is not in its format. It is asked first with the file's `Path`,
then with each JSON value in the file, or with its text if that is not JSON. `RANK` (default 0)
puts a looser format later, and `ENDINGS` lists file endings beyond those of text and JSON.
"""
