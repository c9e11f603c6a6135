"""What is known before any search. docs/agent.md names the five layers."""
