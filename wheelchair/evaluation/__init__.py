"""The credibility models on files of posts and votes, away from any chair."""
