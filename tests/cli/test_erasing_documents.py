import pytest

from sstc.store.documents import Document, DocumentRow, DocumentStore


@pytest.mark.parametrize("selection", [["Announce the merger"], ["--origin", "deal.txt"]])
def test_a_document_is_named_and_erased_though_the_bank_has_learned_nothing_from_it(bkb, bank, selection):
    store, source = DocumentStore(bank), "Announce the merger"
    with store.changing() as documents:
        document = Document("deal", "The deal", "deal.txt", "", "en", [])
        documents.add(document, source.encode(), [DocumentRow(0, source, "", [source], 3)])
    assert 'document "The deal"' in bkb("erase", *selection, "--bank", bank, stdin="n\n", code=1).stderr
    assert b"merger" in store.path.read_bytes()
    bkb("erase", *selection, "--bank", bank, "--yes")
    assert b"merger" not in store.path.read_bytes()
