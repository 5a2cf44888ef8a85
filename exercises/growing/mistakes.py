"""Mistakes that several of the growing kinds recognise."""

from exercises.contract import Mistake

NO_ONE_MINUS = Mistake(
    "gini-without-one-minus",
    "Left out the “1 −” in Gini",
    "The squared shares add up to 1 in a pure leaf, so their sum measures purity. Take it from 1 to get "
    "the impurity, which is 0 in a pure leaf.",
)
ERROR_FOR_GINI = Mistake(
    "error-rate-for-gini",
    "Gave the error rate as Gini",
    "The error rate looks only at the largest class. Gini squares the share of every class, adds the "
    "squares and takes the total from 1.",
)
NEGATIVE_ENTROPY = Mistake(
    "negative-entropy",
    "Dropped entropy’s minus sign",
    "A share is at most 1, so its logarithm is never positive. The minus sign in front turns the sum "
    "round: entropy is never below 0.",
)
WRONG_LOG = Mistake(
    "wrong-log-base",
    "Used ln or log₁₀ for log₂",
    "Entropy in bits uses logarithms to base 2. If your calculator lacks them, divide ln p by ln 2.",
)
PEAK_AT_HALF = Mistake(
    "entropy-peaks-at-half",
    "Took an even mix to have entropy 0.5",
    "For two classes in equal numbers, it is Gini that peaks at 0.5. Entropy peaks at 1 bit: one fair "
    "coin toss of uncertainty.",
)
UNWEIGHTED = Mistake(
    "unweighted-children",
    "Did not weight the branches by size",
    "A branch with many rows matters more than a branch with one. Multiply each branch’s impurity by its "
    "share of the rows before you add.",
)
WEIGHTED_BY_COUNTS = Mistake(
    "weighted-by-counts",
    "Weighted by counts instead of shares",
    "The weights must add up to 1. Divide each branch’s number of rows by the number in the whole node.",
)
REMAINDER_FOR_GAIN = Mistake(
    "remainder-for-gain",
    "Gave what is left instead of the gain",
    "The branches’ score is the impurity that remains after the split. The gain is how much has gone: "
    "the node’s own impurity minus that score.",
)
WORST_SPLIT = Mistake(
    "worst-split",
    "Picked the worst split",
    "Weighted Gini and RSS measure what is still wrong, so the lowest wins. Information gain measures what "
    "was put right, so the highest wins.",
)
CUT_AT_MEAN = Mistake(
    "cut-at-feature-mean",
    "Cut at the feature’s mean",
    "The middle of a feature says nothing about the targets. Score every gap between neighbouring values: "
    "the best cut may be far off centre.",
)
NEVER_REUSES = Mistake(
    "never-reuses-a-feature",
    "Did not reuse a feature",
    "A numeric feature is not used up by one question. Every node tries every feature again, on its own "
    "rows, and the same feature often wins with a new threshold.",
)
SPLIT_PURE = Mistake(
    "split-a-pure-node",
    "Split a pure node",
    "When all of a node’s rows have the same target, there is nothing left to separate. It becomes a leaf.",
)
STOPPED_TOO_SOON = Mistake(
    "stopped-too-soon",
    "Stopped growing too soon",
    "A node becomes a leaf only when it is pure, or when a limit leaves it no split. Otherwise growing goes "
    "on, even if the best split helps only a little.",
)
BROKE_LIMIT = Mistake(
    "broke-a-limit",
    "Made a split that a limit bars",
    "Check the limits before the scores: the node’s depth, then its number of rows, then the rows that each "
    "side would get. A barred split is out, however well it scores.",
)
STOPPED_AT_BARRED = Mistake(
    "stopped-at-barred-split",
    "Stopped because the best split was barred",
    "The minimum leaf size rules out single splits, not the node. Strike out those that it bars, and take "
    "the best of the rest.",
)
LEAF_FOR_SPLIT = Mistake(
    "min-leaf-for-min-split",
    "Mixed up minimum leaf and minimum split",
    "The minimum split size looks at a node before it is split. The minimum leaf size looks at each of the "
    "two sides afterwards.",
)

GINI_MISTAKES = (NO_ONE_MINUS, ERROR_FOR_GINI)
ENTROPY_MISTAKES = (NEGATIVE_ENTROPY, WRONG_LOG, PEAK_AT_HALF)
