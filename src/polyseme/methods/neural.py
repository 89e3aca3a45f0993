def neural(model, analysis):
    return analysis.scores
