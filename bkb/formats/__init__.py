"""Files. The ways in are `reading`, `writing` and `documents`, which choose a format's module by a file's name.

The formats are in `xml` (the bank's own), `tables`, `corpora`, `catalogs` and `prose`, and build on `syntax` and
`messages`. One that is read hands its texts to an `intake`; one that is filled asks for `drafts` on behalf of a `job`.
"""
