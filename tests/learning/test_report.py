import numpy as np
import pytest

from sstc.learning.report import CHANCE, macro_f1, noise_of, p_value_of


def test_macro_f1_is_the_mean_over_the_classes():
    assert macro_f1(["media", "media", "mail"], ["media", "mail", "mail"]) == pytest.approx(200 / 3)
    assert macro_f1(["media", "mail"], ["media", "books"]) == pytest.approx(100 / 3)


def test_noise_grows_with_the_root_of_the_texts_whose_label_changes():
    true = ["mail", "media"] * 50
    assert noise_of(true, true, true) == 0
    assert noise_of(true, true[1:17] + true[16:], true) == pytest.approx(4, abs=0.5)  # 16 texts, of a point each.


@pytest.mark.parametrize("gained", [2, 5])
def test_the_p_value_of_one_epoch_is_that_of_the_sign_test(gained):
    rewards = np.array([np.zeros(20), np.arange(20) < gained])
    assert p_value_of(rewards, 1) == pytest.approx(0.5**gained, abs=0.02)


def test_the_best_of_many_epochs_of_noise_seldom_wins():
    runs = np.random.default_rng(0).random((40, 1, 60)) + np.random.default_rng(1).normal(size=(40, 20, 60))
    runs[:, 0] = runs[:, 1:].mean(1)
    assert sum(p_value_of(rewards, rewards.sum(1).argmax()) <= CHANCE for rewards in runs) <= 5
