"""What a diagnosing tool says when it has nothing to study."""

from carom.editor.sandbox import Sandbox


def offer(sandbox: Sandbox, lack: str, example: str) -> str:
    """`lack` says what to add to the scene, and `example` is the slug of one that has it."""
    if sandbox.concealed:
        return "<p>This would give the challenge away. Solve it first.</p>"
    return (
        f'<p>{lack}, or start from an example.</p><div class="buttons"><button class="primary"'
        f' data-action="experiment" data-value="{example}">Open the example</button></div>'
    )
