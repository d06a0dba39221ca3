"""Tiny, randomly initialised checkpoints of the architectures whose real weights the tests do not fetch."""

import io
import json

import numpy as np
import onnx
import sentencepiece
import torch
import transformers as t
from onnx import TensorProto, helper
from tokenizers import Tokenizer, models, pre_tokenizers, processors

BLOCKS = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
WORDS = "a the tattoo of spider guitar dragon skull fish anchor una de con".split()


def _vision(name):
    if name == "clip":
        return t.CLIPModel(
            t.CLIPConfig(text_config=BLOCKS, vision_config={**BLOCKS, "image_size": 64, "patch_size": 16})
        )
    if name == "mobilenet":
        model = t.MobileNetV2Model(t.MobileNetV2Config(depth_multiplier=0.25, initializer_range=0.3))
        for _ in range(30):  # Settles the batch statistics, without which the output vanishes.
            for layer in model.modules():
                layer.momentum = 0.5
            model(torch.randn(2, 3, 32, 32))
        return model
    if name == "dinov2-base":
        return t.Dinov2Model(t.Dinov2Config(**BLOCKS))
    if name == "sam":
        encoder = {**BLOCKS, "mlp_dim": 32, "image_size": 128, "global_attn_indexes": [0], "initializer_range": 0.02}
        return t.SamModel(
            t.SamConfig(
                vision_config=encoder, prompt_encoder_config={"image_size": 128}, mask_decoder_config={"mlp_dim": 32}
            )
        )
    backbone = t.RTDetrResNetConfig(
        embedding_size=8, hidden_sizes=[8, 8, 16, 32], depths=[1] * 4, layer_type="basic", out_indices=[2, 3, 4]
    )
    small = {
        "encoder_hidden_dim": 32,
        "d_model": 32,
        "encoder_ffn_dim": 32,
        "decoder_ffn_dim": 32,
        "decoder_layers": 1,
        "num_queries": 5,
    }
    model = t.RTDetrForObjectDetection(
        t.RTDetrConfig(
            backbone_config=backbone,
            encoder_in_channels=[8, 16, 32],
            decoder_in_channels=[32] * 3,
            num_labels=1,
            **small,
        )
    )
    for name, value in model.named_parameters():
        if "class_embed" in name and name.endswith("bias"):
            value.data.fill_(9)
        if "bbox_embed" in name and name.endswith("2.bias"):
            value.data[2:] = 3
    return model


def _onnx(path, inputs, nodes, outputs, constants=()):
    described = [helper.make_tensor_value_info(name, kind, shape) for name, (kind, shape) in inputs.items()]
    results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
    values = [onnx.numpy_helper.from_array(value, name) for name, value in dict(constants).items()]
    onnx.save(
        helper.make_model(
            helper.make_graph(nodes, "tiny", described, results, values), opset_imports=[helper.make_opsetid("", 13)]
        ),
        path,
    )


def _omniglue(folder):
    """The export's inputs and outputs around a toy: dark pixels are keypoints, and alike ones match."""
    real, node = TensorProto.FLOAT, helper.make_node
    nodes = [
        node("MatMul", ["image", "spread"], ["0"]),
        *(node("Neg", ["image"], [str(n)]) for n in range(1, 5)),
        node("Sub", ["one", "image"], ["5"]),
    ]
    constants = {"spread": np.ones((1, 256), "f4"), "one": np.ones(1, "f4")}
    _onnx(folder / "sp_v6.onnx", {"image": (real, [1, None, None, 1])}, nodes, list("012345"), constants)
    widths = {"keypoints{}": 2, "descriptors{}": 256, "scores{}": 1, "descriptors{}_dino": 32}
    inputs = {name.format(n): (real, [1, None, width]) for n in (0, 1) for name, width in widths.items()}
    inputs |= {f"{side}{n}": (TensorProto.INT32, [1]) for side in ("width", "height") for n in (0, 1)}
    nodes = [
        node("Transpose", ["descriptors1_dino"], ["t"], perm=[0, 2, 1]),
        node("MatMul", ["descriptors0_dino", "t"], ["s"]),
    ]
    nodes += [node("Softmax", ["s"], ["soft"]), node("Pad", ["soft", "pads"], ["assignment"])]
    _onnx(folder / "omniglue.onnx", inputs, nodes, ["assignment"], {"pads": np.array([0, 0, 0, 0, 1, 1])})


def _translator(folder):
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(WORDS * 9),
        model_writer=(pieces := io.BytesIO()),
        vocab_size=24,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    for side in ("source", "target"):
        (folder / f"{side}.spm").write_bytes(pieces.getvalue())
    vocabulary = {word: n for n, word in enumerate(["</s>", "<unk>", "<pad>", *(f"▁{word}" for word in WORDS)])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    sizes = {
        f"{side}_{what}": size
        for side in ("encoder", "decoder")
        for what, size in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 8))
    }
    t.MarianMTModel(
        t.MarianConfig(vocab_size=len(vocabulary), d_model=8, pad_token_id=2, decoder_start_token_id=2, **sizes)
    ).save_pretrained(folder)


def write(name, folder):
    torch.manual_seed(0)
    folder.mkdir()
    if name == "omniglue":
        _omniglue(folder)
    elif name == "face":
        nodes = [
            helper.make_node("AveragePool", ["face"], ["small"], kernel_shape=[14, 14], strides=[14, 14]),
            helper.make_node("Flatten", ["small"], ["vector"]),
        ]
        _onnx(folder / "arcface.onnx", {"face": (TensorProto.FLOAT, [1, 3, 112, 112])}, nodes, ["vector"])
    elif name == "translator":
        _translator(folder)
    elif name == "mpnet":
        t.MPNetModel(t.MPNetConfig(vocab_size=20, **BLOCKS)).save_pretrained(folder)
        tokenizer = Tokenizer(
            models.WordLevel({word: n for n, word in enumerate(["<s>", "<pad>", "</s>", "?", *WORDS])}, "?")
        )
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        tokenizer.post_processor = processors.TemplateProcessing(
            "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
        )
        tokenizer.save(str(folder / "tokenizer.json"))
    else:
        _vision(name).save_pretrained(folder)
        settings = {"image_mean": [0.5] * 3, "image_std": [0.5] * 3, "size": {"width": 64, "height": 64}}
        (folder / "preprocessor_config.json").write_text(json.dumps(settings))
    return folder
