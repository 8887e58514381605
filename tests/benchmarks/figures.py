"""Printing a figure beside its target."""

import math


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def show(what, figure, target=None, holds=None):
    verdict = "" if target is None else f"{'holds' if holds else 'MISSED'}: {target}"
    print(f"  {what:<52}{figure:<22}{verdict}", flush=True)
