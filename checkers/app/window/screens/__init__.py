"""The screens, in the order of their tabs: each one's module here, and its class."""

SCREENS = {
    "play": "PlayScreen",
    "train": "TrainScreen",
    "weights": "WeightsScreen",
    "lab": "LabScreen",
}
