"""Mistakes that several kinds recognise. One that only a single kind knows lives in that kind's file."""

from exercises.contract import Mistake
from graders import region_marks

EQUAL_GOES_RIGHT = Mistake(
    "equal-goes-right",
    "Sent a value on the threshold to “no”",
    "A question asks “is it at most this?”. A value that equals the threshold is at most the threshold, "
    "so it answers yes and goes left, every time.",
)
SWAPPED_BRANCHES = Mistake(
    "swapped-branches",
    "Swapped yes and no",
    "Yes goes left and holds the small values, up to the threshold. No goes right and holds the values "
    "above it. Say the comparison aloud, then follow the branch with that label.",
)
WRONG_FEATURE = Mistake(
    "wrong-feature",
    "Compared the wrong feature",
    "Each question names one feature. Read the name first, find that feature’s value, and only then "
    "compare it with the threshold.",
)
OTHER_DEPTH = Mistake(
    "other-depth-convention",
    "Counted depth the other way",
    "Some books count the questions on the longest path, and others count its nodes, leaf included. "
    "The two differ by one, so check which the exercise asks for.",
)
MINORITY_CLASS = Mistake(
    "minority-class",
    "Chose the rarest class",
    "A leaf gives one answer to all its points. The most common class is right for the most of them, "
    "so it makes the fewest errors.",
)
ALL_POINTS = Mistake(
    "all-training-points",
    "Used all the training points",
    "A leaf knows only the training points that reach it. Send each point down the tree first, and set "
    "aside those that end in another leaf.",
)
UNSQUARED = Mistake(
    "unsquared-error",
    "Did not square the differences",
    "Square each difference between a target and its prediction before you add them up. Squaring stops "
    "misses above and below from cancelling, and makes large misses count for more.",
)
MSE_FOR_RSS = Mistake(
    "mse-for-rss",
    "Averaged the squares instead of adding them",
    "The squared error, or residual sum of squares (RSS), is a total. Dividing it by the number of points "
    "gives the mean squared error (MSE), which is another quantity.",
)
RSS_FOR_MSE = Mistake(
    "rss-for-mse",
    "Added the squares but did not average them",
    "The mean squared error (MSE) is the sum of the squared misses divided by the number of points. "
    "Dividing is what lets you compare sets of different sizes.",
)
EXTRAPOLATED = Mistake(
    "tree-extrapolates",
    "Expected the tree to continue the trend",
    "A tree can only answer with the value of one of its leaves. Beyond the data, every point falls in "
    "the outermost leaf, so the prediction stays flat however far you go.",
)
CHOSE_BY_TRAINING = Mistake(
    "chose-by-training-error",
    "Chose by training error",
    "Training error never rises as a tree grows, so it always favours the largest tree. Only points that "
    "the tree was not fitted on show how well it will do on new data.",
)
LAST_TEST_ONLY = Mistake(
    region_marks.LAST_TEST_ONLY,
    "Kept only the last question",
    "A point reaches a leaf only by answering every question above it. Each answer is a condition, "
    "and the box is where they all hold at once.",
)
UNFLIPPED_NO = Mistake(
    region_marks.UNFLIPPED_NO,
    "Did not turn a “no” round",
    "Answering no to “x ≤ s” means x > s. Wherever the path goes right, write the question’s opposite.",
)
BOUNDARY_SIDE = Mistake(
    region_marks.BOUNDARY_SIDE,
    "Mixed up < and ≤",
    "A value equal to a threshold answers yes. So a box includes its upper edges and not its lower "
    "ones: low < x ≤ high.",
)
SWAPPED_FEATURES = Mistake(
    region_marks.SWAPPED_FEATURES,
    "Swapped the features",
    "Each threshold belongs to the feature named in its question. Copy the name along with the number.",
)
PLOT_EDGE = Mistake(
    region_marks.PLOT_EDGE,
    "Ended the box at the edge of the plot",
    "The plot has to stop somewhere, but the box does not. Only a question can bound it: where none "
    "does, it goes on for ever.",
)
MISSING_BOUND = Mistake(
    region_marks.MISSING_BOUND,
    "Left out a condition",
    "Go down from the root and write a condition for every question. Drop one only if a tighter "
    "condition on the same side of the same feature makes it needless.",
)
