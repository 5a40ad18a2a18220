"""The papers' neural networks: trained with torch, and served through onnxruntime without it."""
