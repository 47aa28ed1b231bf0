"""Coreference clusters, from the links or the lists by which a file joins mentions."""

from collections.abc import Sequence

from pipeline.documents import Annotation


def join_clusters(groups: Sequence[Sequence[Annotation]]) -> None:
    """Put each group's nodes into one cluster, named by a member's id. Groups that share a node share a cluster."""
    if not groups:
        return
    from scipy.cluster.hierarchy import DisjointSet  # slow to import

    clusters = DisjointSet(node.id for group in groups for node in group)
    for group in groups:
        for node in group[1:]:
            clusters.merge(group[0].id, node.id)
    for node in (node for group in groups for node in group):
        node.cluster = clusters[node.id]
