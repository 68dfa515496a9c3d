"""The two networks of the cascade. Both read the same frozen word-piece vectors."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel

from extraction.network.inputs import FEATURE_VALUES
from extraction.network.outputs import WIDTH


class Features(nn.Module):
    """Adds each piece's features to its vector. They start at zero, which spares a pretrained encoder."""

    offsets: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.table = nn.Embedding(sum(FEATURE_VALUES), width)
        nn.init.zeros_(self.table.weight)
        self.register_buffer("offsets", torch.tensor([0, *FEATURE_VALUES[:-1]]).cumsum(0), persistent=False)

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        added: Tensor = self.table(features + self.offsets).sum(dim=2)
        return vectors + added


class Large(nn.Module):
    """A pretrained transformer encoder with one layer of heads."""

    def __init__(self, encoder: str) -> None:
        super().__init__()
        # Dropout inside attention takes a quarter of the training time on a CPU.
        self.encoder: Any = AutoModel.from_pretrained(
            encoder, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.features = Features(self.encoder.config.hidden_size)
        self.heads = nn.Linear(self.encoder.config.hidden_size, WIDTH)

    @property
    def piece_vectors(self) -> Tensor:
        weight: Tensor = self.encoder.get_input_embeddings().weight
        return weight

    def forward(self, vectors: Tensor, features: Tensor, mask: Tensor | None = None) -> Tensor:
        states = self.encoder(inputs_embeds=self.features(vectors, features), attention_mask=mask)
        outputs: Tensor = self.heads(states.last_hidden_state)
        return outputs


class Small(nn.Module):
    """A two-layer BiLSTM, a fifteenth of the large network's arithmetic."""

    def __init__(self, vector_width: int, width: int = 128) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(vector_width, width), nn.LayerNorm(width))
        self.features = Features(width)
        self.dropout = nn.Dropout(0.1)
        self.lstm = nn.LSTM(width, width, num_layers=2, bidirectional=True, batch_first=True)
        self.heads = nn.Linear(2 * width, WIDTH)

    def forward(self, vectors: Tensor, features: Tensor, mask: Tensor | None = None) -> Tensor:
        # Padding repeats the closing piece, which an LSTM learns to pass over; packing is slow on a CPU.
        states, _ = self.lstm(self.dropout(self.features(self.project(vectors), features)))
        outputs: Tensor = self.heads(states)
        return outputs
