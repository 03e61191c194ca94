"""Scene + state -> marks, which the canvas, SVG and PNG all paint."""
