"""The shape of each paper's network, and how it is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Design:
    """Each ion may pass through a tower of its own; the head then reads the towers and the conditions."""

    head: tuple[int, ...]  # units in each layer
    tower: tuple[int, ...] = ()  # units in each layer, or channels if `convolutional`
    convolutional: bool = False
    split_ions: bool = True  # otherwise one tower reads every input
    sigmoids: bool = False  # tanh then logistic units, in place of ReLU
    dropout: float = 0.0
    members: int = 1  # each stops early on another fifth of the training rows; their mean is the answer
    huber: bool = False  # errors beyond a fifth of the target's spread count linearly
    rate: float = 1e-3
    batch: int = 64
    steps: int = 4000  # at most
    patience: int = 600  # steps without a better validation loss


# Refractive index
CNN = Design(head=(64,), tower=(16, 32), convolutional=True, split_ions=False, rate=2e-3, steps=8000)
MLP_4_2 = Design(head=(4, 2), sigmoids=True, rate=1e-2, batch=256, steps=8000)

# Melting point
PSCNN = Design(
    head=(192, 64), tower=(8, 16, 16), convolutional=True, dropout=0.3, members=5, huber=True,
    batch=32, steps=6000, patience=1000,
)  # fmt: skip
ANN = Design(head=(256, 64), dropout=0.2, members=5, huber=True)

# IL-Net. Its dropout of 0.5 underfits in this many steps.
BASELINE = Design(head=(64, 64), dropout=0.05, batch=128)
SIMPLE_FURCATED = Design(head=(), tower=(64, 64), dropout=0.05, batch=128)
EXTENDED_FURCATED = Design(head=(128, 128), tower=(64, 64), dropout=0.05, batch=128)
