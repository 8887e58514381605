"""The tools that the model may call. Each acts as the person who wrote, and as nobody else."""
