"""The share of the words that `bkb quote` expects to be right, beside the share that people's translations have."""

from collections import Counter

from benchmarks.corpora import SIZES, Data, command_line
from sstc import Translator
from sstc.text.tokens import tokenise
from sstc.tools.quote import quote_for


def words_of(text: str) -> Counter[str]:
    return Counter(token.text.lower() for token in tokenise(text))


def main() -> None:
    options = command_line(__doc__).parse_args()
    data = Data(options.data, options.work)
    settings = [(SIZES[0], "software.test"), (SIZES[-1], "software.test"), (SIZES[-1], "general.test")]
    for size, name in settings:
        translator, pairs = Translator(data.bank(size)), data.pairs(name)
        sources = [pair[0] for pair in pairs]
        drafts = [words_of(result.text) for result in translator.translate_many(sources)]
        right = sum((draft & words_of(pair[1])).total() for draft, pair in zip(drafts, pairs, strict=True))
        expected, found = quote_for(sources, translator).expected_right, right / sum(map(Counter.total, drafts))
        print(f"{size:,} examples, {name}: {expected:.0%} expected, {found:.0%} found")


if __name__ == "__main__":
    main()
