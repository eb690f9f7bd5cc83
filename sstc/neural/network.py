"""The three forms as one network. Its layers are those of transformers' Marian, which is the original Transformer."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, pad
from transformers import GenerationConfig, MarianConfig, MarianMTModel
from transformers.modeling_outputs import BaseModelOutput

from sstc.neural.device import ATTENTION, DEVICE, padded
from sstc.neural.files import Weights
from sstc.neural.pieces import END, PAD, START
from sstc.neural.recipe import MAX_PIECES, Form, Size


class Network(nn.Module):
    """A source is a row of pieces for the Transformer, and of BERT's states for the others. BERT is no part of it."""

    def __init__(self, form: Form, size: Size, pieces: int, bert_width: int = 0) -> None:
        super().__init__()
        self.form = form
        self.marian: Any = MarianMTModel(_configuration(form, size, pieces))
        self.bridge = nn.Linear(bert_width, size.width) if bert_width else nn.Identity()
        nn.init.normal_(self.marian.model.shared.weight, std=size.width**-0.5)
        self.to(DEVICE)

    def encode(self, sources: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """What the decoder attends to, and its mask."""
        rows, mask = padded(sources)
        encoder = self.marian.model.encoder
        match self.form:
            case Form.TRANSFORMER:
                return encoder(input_ids=rows, attention_mask=mask).last_hidden_state, mask
            case Form.BERT_ENCODER:
                return self.bridge(rows.float()), mask
            case Form.BERT_EMBEDDING:
                return encoder(inputs_embeds=self.bridge(rows.float()), attention_mask=mask).last_hidden_state, mask

    def losses(self, sources: Sequence[Tensor], targets: Sequence[Tensor], smoothing: float = 0) -> Tensor:
        """For each target, its negative log-probability."""
        memory, memory_mask = self.encode(sources)
        wanted, mask = padded(targets)
        states = self.marian.model.decoder(
            input_ids=pad(wanted[:, :-1], (1, 0), value=START),
            encoder_hidden_states=memory,
            encoder_attention_mask=memory_mask,
            use_cache=False,
        ).last_hidden_state
        logits = linear(states[mask], self.marian.lm_head.weight)
        by_piece = cross_entropy(logits, wanted[mask], reduction="none", label_smoothing=smoothing)
        return by_piece.new_zeros(mask.shape).masked_scatter(mask, by_piece).sum(1)

    @torch.no_grad()
    def search(self, sources: Sequence[Tensor], beam: int) -> list[list[int]]:
        """By beam search. Only a translation that reached its limit of length does not finish with END."""
        memory, mask = self.encode(sources)
        ends = {"decoder_start_token_id": START, "eos_token_id": END, "pad_token_id": PAD}
        settings = GenerationConfig(**ends, max_length=_longest(mask) + 1, num_beams=beam, early_stopping=beam > 1)
        rows = self.marian.generate(
            encoder_outputs=BaseModelOutput(memory), attention_mask=mask, generation_config=settings
        )
        return [row[: row.index(END) + 1] if END in row else row for row in rows[:, 1:].tolist()]

    @torch.no_grad()
    def sample(self, sources: Sequence[Tensor], count: int) -> list[list[list[int]]]:
        """So many multinomial draws for each. In training mode, each draw has dropout of its own.

        `generate` is slower: it keeps finished rows, and draws a number for every piece.
        """
        readings = count if self.training else 1
        encoded = self.encode([source for source in sources for _ in range(readings)])
        memory, mask = (part.repeat_interleave(count // readings, 0) for part in encoded)
        drawn: list[list[int]] = [[] for _ in mask]
        rows, last, cache = torch.arange(len(mask), device=DEVICE), torch.full_like(mask[:, :1].long(), START), None
        for _ in range(_longest(mask)):
            step = self.marian.model.decoder(
                last, encoder_hidden_states=memory, encoder_attention_mask=mask, cache=cache, use_cache=True
            )
            sums = self.marian.lm_head(step.last_hidden_state[:, -1]).float().softmax(1).cumsum(1)
            last = torch.searchsorted(sums, torch.rand_like(sums[:, -1:]) * sums[:, -1:])
            for row, piece in zip(rows.tolist(), last[:, 0].tolist(), strict=True):
                drawn[row].append(piece)
            if not len(going := (last[:, 0] != END).nonzero()[:, 0]):
                break
            (cache := step.cache).batch_select_indices(going)
            rows, last, memory, mask = rows[going], last[going], memory[going], mask[going]
        return [drawn[start : start + count] for start in range(0, len(drawn), count)]

    def weights(self) -> Weights:
        """A copy of all that is trained."""
        return {name: value.detach().to("cpu", copy=True) for name, value in self.trained().items()}

    def take(self, weights: Weights) -> None:
        self.load_state_dict({name: weights[name] for name in self.trained()}, strict=False)

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}


def _longest(mask: Tensor) -> int:
    """The most pieces that a translation of these sources may have."""
    return min(MAX_PIECES, 2 * mask.shape[1] + 20)


def _configuration(form: Form, size: Size, pieces: int) -> MarianConfig:
    return MarianConfig(  # type: ignore[call-arg]
        vocab_size=pieces,
        d_model=size.width,
        encoder_layers=0 if form is Form.BERT_ENCODER else size.encoder_layers,
        decoder_layers=size.decoder_layers,
        encoder_ffn_dim=size.inner_width,
        decoder_ffn_dim=size.inner_width,
        encoder_attention_heads=size.heads,
        decoder_attention_heads=size.heads,
        activation_function="relu",
        scale_embedding=True,
        dropout=0.1,
        max_position_embeddings=MAX_PIECES + 1,
        pad_token_id=PAD,
        decoder_start_token_id=START,
        eos_token_id=END,
        forced_eos_token_id=None,
        attn_implementation=ATTENTION,
    )
