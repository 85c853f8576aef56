"""EditNTS (Dong et al. 2019): a network that simplifies a sentence by writing a program of edits."""
