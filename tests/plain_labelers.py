"""Both labelers' equations as plain loops over dictionaries, to check the fast code against."""

from collections import Counter, defaultdict
from math import exp, log

LAMBDA = 1e-5


class PlainPublished:
    """An instance is a dict from each feature that it has to its values: one, or a set for hypernyms."""

    def __init__(self, instances, group_of=lambda instance: None):
        values = defaultdict(set)
        for instance in instances:
            for feature, own in instance.items():
                values[feature].update(own)
        self.alphas = {feature: len(own) + 1 for feature, own in values.items()}
        self.sizes, self.counts, self.groups = [], [], []
        for instance in instances:
            best, chosen = sum(log(1 / self.alpha(feature)) for feature in instance), len(self.sizes)
            for cluster, group in enumerate(self.groups):
                if group == group_of(instance) and (score := self.log_joint(instance, cluster)) > best + 1e-9:
                    best, chosen = score, cluster
            if chosen == len(self.sizes):
                self.sizes.append(0)
                self.counts.append(defaultdict(Counter))
                self.groups.append(group_of(instance))
            self.sizes[chosen] += 1
            for feature, own in instance.items():
                self.counts[chosen][feature].update(own)

    def alpha(self, feature):
        return 2 if feature.startswith("hypernyms") else self.alphas.get(feature, 1)

    def probability(self, count, feature, cluster):
        return (count + LAMBDA) / (self.sizes[cluster] + self.alpha(feature) * LAMBDA)

    def log_joint(self, instance, cluster):
        """log P(c) P(X | c), but for the number of instances, which divides every cluster's prior."""
        total = log(self.sizes[cluster])
        for feature, own in instance.items():
            counts = self.counts[cluster].get(feature, {})
            terms = [self.probability(counts.get(value, 0), feature, cluster) for value in own]
            if feature.startswith("hypernyms"):
                absent = [self.sizes[cluster] - count for value, count in counts.items() if value not in own]
                terms += [self.probability(count, feature, cluster) for count in absent]
            total += sum(map(log, terms)) / len(terms)
        return total

    def predict(self, instance, features, labels):
        """For each of the features, each label's probability."""
        scores = [self.log_joint(instance, cluster) for cluster in range(len(self.sizes))]
        highest, answers = max(scores), []
        for feature in features:
            odds = dict.fromkeys(labels, 0.0)
            for cluster, score in enumerate(scores):
                counts, weight = self.counts[cluster].get(feature, {}), exp(score - highest)
                for label in labels:
                    odds[label] += self.probability(counts.get(label, 0), feature, cluster) * weight
            answers.append({label: value / sum(odds.values()) for label, value in odds.items()})
        return answers


def witten_bell_ratio(seen, value, frame, lemma, role, by_unit):
    """P(value | role of the unit) / P(value). `seen` has (frame, lemma, role, value) of one feature."""
    probability = overall = (sum(row[3] == value for row in seen) + 0.5) / (len(seen) + 1)
    contexts = [lambda row: True, lambda row: row[0] == frame, lambda row: row[:2] == (frame, lemma)]
    for within in contexts if by_unit else contexts[:2]:
        values = [row[3] for row in seen if row[2] == role and within(row)]
        if values:
            weight = 3 * len(set(values))
            probability = (values.count(value) + weight * probability) / (len(values) + weight)
    return probability / overall
