"""Turns rustdoc's JSON into Rust that compiles only while every public item keeps its shape."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
# Where the crates that show in the API export their items. The traits of others are left out.
FOREIGN = {"core": "std", "alloc": "std", "std": "std", "glam": "glam", "serde_json": "serde_json",
           "serde_core": "serde", "clap_builder": "clap"}
UNPROMISED_TRAITS = {"Freeze", "Unpin", "UnsafeUnpin", "UnwindSafe", "RefUnwindSafe", "StructuralPartialEq"}


class Unnameable(Exception):
    """A type or trait that a game has no path to."""


def tagged(value: Json) -> tuple[str, Json]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def gate(item: Json) -> str:
    return "".join(f'#[cfg(feature = "{name}")] ' for attribute in item["attrs"]
                   for name in re.findall(r'(?i)cfg.*?feature\W+(?:value: Some\W+)?(\w+)', str(attribute)))


class Api:
    """The items that `tickreel` exports, found through all of its parts."""

    def __init__(self, folder: Path) -> None:
        self.crates = {file.stem: json.loads(file.read_text()) for file in folder.glob("tickreel*.json")}
        self.defined = {(name, tuple(entry["path"]), entry["kind"]): key for name, crate in self.crates.items()
                        for key, entry in crate["paths"].items() if entry["crate_id"] == 0}
        self.uses: list[str] = []
        self.public: dict[tuple[str, str], tuple[str, str]] = {}
        self.walk("tickreel", str(self.crates["tickreel"]["root"]), "tickreel", "")

    def find(self, crate: str, key: Json) -> tuple[str, str]:
        """The crate that defines an item, and its key there."""
        entry = self.crates[crate]["paths"].get(str(key))
        if entry is None or entry["crate_id"] == 0:
            return crate, str(key)
        home = entry["path"][0]
        return home, self.defined.get((home, tuple(entry["path"]), entry["kind"]), "")

    def item(self, crate: str, key: Json) -> Json:
        return self.crates.get(crate, {"index": {}})["index"].get(str(key))

    def walk(self, crate: str, module: str, path: str, outer_gate: str) -> None:
        for key in self.item(crate, module)["inner"]["module"]["items"]:
            item = self.item(crate, key)
            use = item["inner"].get("use")
            assert not (use and use["is_glob"]), f"{path} has a glob import"
            name = f"{path}::{use['name'] if use else item['name']}"
            target = self.find(crate, use["id"] if use else key)
            if name == "tickreel::guide":  # It exists only for rustdoc.
                continue
            cfg = outer_gate + gate(item)
            self.uses.append(f"{cfg}use {name} as _;")
            found = self.item(*target)
            if found and path != "tickreel::prelude":
                self.public.setdefault(target, (name, cfg))
                if "module" in found["inner"]:
                    self.walk(*target, name, cfg)

    def rust(self) -> str:
        lines = ["#![allow(warnings)]", *self.uses]
        for (crate, key), (path, _) in self.public.items():
            for item, check in Writer(self, crate).checks(self.item(crate, key), path):
                gates = {cfg for name, cfg in self.public.values() if cfg and re.search(rf"{name}\b", check)}
                lines.append(f"{''.join(sorted(gates))}{gate(item)}const _: () = {{ {check} }};")
        return "\n".join(lines) + "\n"


class Writer:
    """Writes the checks of one item."""

    def __init__(self, api: Api, crate: str) -> None:
        self.api = api
        self.crate = crate
        self.own_type = "Self"
        self.elided = "'_"

    def items(self, keys: Json) -> list[Json]:
        return [item for key in keys if (item := self.api.item(self.crate, key))]

    def path(self, path: Json, extra: tuple[str, ...] = ()) -> str:
        target = self.api.find(self.crate, path["id"])
        if target in self.api.public:
            name = self.api.public[target][0]
        elif target[0] in FOREIGN:
            parts = self.api.crates[self.crate]["paths"][str(path["id"])]["path"]
            in_module = FOREIGN[target[0]] in ("std", "serde")
            name = "::".join([FOREIGN[target[0]], *parts[1:2 if in_module else 1], parts[-1]])
        else:
            raise Unnameable(path["path"])
        form, arguments = tagged(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if form == "parenthesized":
            return name + self.call(arguments["inputs"], arguments["output"])
        listed = [self.argument(argument) for argument in arguments["args"]] + list(extra)
        listed += [f"{it['name']} = {self.type(it['binding']['equality']['type'])}" for it in arguments["constraints"]]
        return f"{name}<{', '.join(listed)}>" if listed else name

    def call(self, inputs: Json, output: Json) -> str:
        inner = Writer(self.api, self.crate)
        inner.own_type = self.own_type
        return f"({', '.join(map(inner.type, inputs))}) -> {inner.type(output)}"

    def lifetime(self, name: str | None) -> str:
        return self.elided if name in (None, "'_") else str(name)

    def argument(self, argument: Json) -> str:
        form, value = tagged(argument)
        return self.lifetime(value) if form == "lifetime" else self.type(value) if form == "type" else str(value["expr"])

    def bounds(self, bounds: Json) -> str:
        def bound(form: str, value: Json) -> str:
            if form == "trait_bound":
                binder = ", ".join(it["name"] for it in value["generic_params"])
                modifier = "?" if value["modifier"] == "maybe" else f"for<{binder}> " if binder else ""
                return modifier + self.path(value["trait"])
            return self.lifetime(value)
        return " + ".join(bound(*tagged(it)) for it in bounds if "use" not in it)

    def type(self, type: Json) -> str:
        form, value = tagged(type or {"tuple": []})
        match form:
            case "resolved_path":
                return self.path(value)
            case "generic" | "primitive":
                return {"Self": self.own_type, "never": "!"}.get(value) or str(value)
            case "tuple":
                return f"({''.join(self.type(it) + ',' for it in value)})"
            case "slice":
                return f"[{self.type(value)}]"
            case "array":
                return f"[{self.type(value['type'])}; {value['len']}]"
            case "borrowed_ref":
                return f"&{self.lifetime(value['lifetime'])} {'mut ' * value['is_mutable']}({self.type(value['type'])})"
            case "impl_trait":
                return f"impl {self.bounds(value)}"
            case "dyn_trait":
                traits = [self.path(it["trait"]) for it in value["traits"]]
                return "dyn " + " + ".join(traits + [value["lifetime"]] * bool(value["lifetime"]))
            case "function_pointer":
                return "fn" + self.call([it for _, it in value["sig"]["inputs"]], value["sig"]["output"])
            case "qualified_path":
                return f"<{self.type(value['self_type'])} as {self.path(value['trait'])}>::{value['name']}"
        raise Unnameable(form)

    def generics(self, *all_generics: Json) -> tuple[str, str]:
        """The parameters to declare, and their `where` clause."""
        lifetimes, names, clauses = [], [], []
        for generics in all_generics:
            for parameter in generics["params"]:
                form, value = tagged(parameter["kind"])
                if form == "lifetime":
                    lifetimes.append(f"{parameter['name']}: {' + '.join(value['outlives'])}")
                elif form == "const":
                    names.append(f"const {parameter['name']}: {self.type(value['type'])}")
                elif not value["is_synthetic"]:
                    names.append(f"{parameter['name']}: {self.bounds(value['bounds'])}")
            for predicate in generics["where_predicates"]:
                if value := predicate.get("bound_predicate"):
                    clauses.append(f"{self.type(value['type'])}: {self.bounds(value['bounds'])}")
        return ", ".join(lifetimes + names), f"where {', '.join(clauses)}"

    def function(self, function: Json, path: str, *outer: Json) -> str:
        """Calls a function with arguments of its declared types."""
        signature, generics = function["sig"], function["generics"]
        borrows_self = any(name == "self" and "borrowed_ref" in type for name, type in signature["inputs"])
        inputs = []
        for index, (name, type) in enumerate(signature["inputs"]):
            self.elided = "'this" if name == "self" else "'_"
            inputs.append(f"a{index}: {self.type(type)}")
        self.elided = "'this" if borrows_self else "'_"
        output = self.type(signature["output"])
        self.elided = "'_"
        parameters, where = self.generics(*outer, generics)
        given = [it["name"] for it in generics["params"]
                 if "const" in it["kind"] or not it["kind"].get("type", {"is_synthetic": True})["is_synthetic"]]
        arguments = ", ".join(f"a{index}" for index in range(len(inputs)))
        return (f"{'const ' * function['header']['is_const']}fn f<'own, 'this, {parameters}>({', '.join(inputs)}) "
                f"-> {output} {where} {{ {path}::<{', '.join(given)}>({arguments}) }}")

    def fields(self, shape: Json, path: str, item: Json, generics: Json) -> str:
        """Takes a struct or variant apart. Unless it left room to grow, no field may be added."""
        form, value = tagged(shape)
        keys = value if form == "tuple" else value["fields"] if value else []
        fields = self.items(keys)
        is_open = "non_exhaustive" in item["attrs"] or len(fields) < len(keys)
        is_open = is_open or isinstance(value, dict) and value["has_stripped_fields"]
        pattern = "".join(f"{it['name']}: f{it['name']}, " for it in fields) + ".." * is_open
        typed = ""
        for field in fields:
            try:
                typed += f"let _: &{self.type(field['inner']['struct_field'])} = f{field['name']}; "
            except Unnameable:
                continue
        parameters, where = self.generics(generics)
        return f"fn f<{parameters}>(it: &{self.own_type}) {where} {{ if let {path} {{ {pattern} }} = it {{ {typed}}} }}"

    def implementation(self, block: Json) -> Iterator[tuple[Json, str]]:
        self.elided = "'own"
        self.own_type = own = self.type(block["for"])
        members = self.items(block["items"])
        parameters, where = self.generics(block["generics"])
        if trait := block["trait"]:
            if trait["path"] not in UNPROMISED_TRAITS:
                types = tuple(f"{it['name']} = {self.type(it['inner']['assoc_type']['type'])}"
                              for it in members if "assoc_type" in it["inner"])
                bound = self.path(trait, types)
                yield {"attrs": []}, f"fn f<'own, {parameters}>(it: {own}) -> impl {bound} {where} {{ it }}"
            return
        for member in members:
            path = f"<{own}>::{member['name']}"
            form, value = tagged(member["inner"])
            try:
                self.elided = "'static"
                yield member, (self.function(value, path, block["generics"]) if form == "function" else
                               f"fn f<'own, {parameters}>() -> {self.type(value['type'])} {where} {{ {path} }}")
            except Unnameable as hidden:
                print(f"{path} is checked by name alone: {hidden}")
                yield member, f"fn f<'own, {parameters}>() {where} {{ let _ = {path}; }}"

    def trait(self, trait: Json, path: str) -> Iterator[str]:
        """Implements a trait with all of its members, and with only those that it requires."""
        def member(item: Json) -> str:
            form, value = tagged(item["inner"])
            if form == "assoc_const":
                return f"const {item['name']}: {self.type(value['type'])} = panic!();"
            if form == "assoc_type":
                return f"type {item['name']} = Any;"
            parameters, where = self.generics(value["generics"])
            inputs = ", ".join(f"{'self' if name == 'self' else '_'}: {self.type(type)}"
                               for name, type in value["sig"]["inputs"])
            return f"fn {item['name']}<{parameters}>({inputs}) -> {self.type(value['sig']['output'])} {where} {{ loop {{}} }}"

        members = self.items(trait["items"])
        required = [it for it in members if not any(map(tagged(it["inner"])[1].get, ("has_body", "value")))]
        bounds = [bound for it in members for bound in it["inner"].get("assoc_type", {}).get("bounds", [])]
        parameters, _ = self.generics(trait["generics"])
        names = ", ".join(it["name"] for it in trait["generics"]["params"])
        # A trait that shows no members is for Tickreel's own types.
        for chosen in (members, required) if members else ():
            yield (f"struct Own<T>(T); impl<Any: {self.bounds(bounds)}, {parameters}> {path}<{names}> for Own<Any> "
                   f"where Self: {self.bounds(trait['bounds'])} {{ {' '.join(map(member, chosen))} }}")

    def checks(self, item: Json, path: str) -> Iterator[tuple[Json, str]]:
        form, value = tagged(item["inner"])
        generics: Json = value.get("generics") if isinstance(value, dict) else None
        if form in ("struct", "enum", "type_alias"):
            self.own_type = f"{path}<{', '.join(it['name'] for it in generics['params'])}>"
        match form:
            case "function":
                yield item, self.function(value, path)
            case "constant" | "static":
                yield item, f"fn f() {{ let _: &{self.type(value['type'])} = &{path}; }}"
            case "type_alias":
                yield item, f"fn f<{self.generics(generics)[0]}>(it: {self.own_type}) -> {self.type(value['type'])} {{ it }}"
            case "trait":
                yield from ((item, check) for check in self.trait(value, path))
            case "struct":
                yield item, self.fields(value["kind"], path, item, generics)
            case "enum":
                variants = self.items(value["variants"])
                for variant in variants:
                    shape = variant["inner"]["variant"]["kind"]
                    yield item, self.fields(shape, f"{path}::{variant['name']}", variant, generics)
                if "non_exhaustive" not in item["attrs"] and not value["has_stripped_variants"]:
                    arms = " | ".join(f"{path}::{it['name']} {{ .. }}" for it in variants)
                    parameters, where = self.generics(generics)
                    yield item, f"fn f<{parameters}>(it: &{self.own_type}) {where} {{ match it {{ {arms} => {{}} }} }}"
        blocks = value.get("impls", value.get("implementations", [])) if isinstance(value, dict) else []
        for block in self.items(blocks):
            inner = block["inner"]["impl"]
            if not inner["blanket_impl"] and not inner["is_negative"]:
                try:
                    for member, check in self.implementation(inner):
                        yield {"attrs": block["attrs"] + member["attrs"]}, check
                except Unnameable:
                    continue
