"""The papers' methods, run on our data."""

# Name: "module:function" in this package. The function takes the study's folder, where it may save
# models, and returns a `Study`.
STUDIES = {
    "refractive_index": "refractive_index:run",
    "melting_point": "melting_point:run",
    "ilnet": "ilnet:run",
    "cmc": "cmc:run",
    "catalysts": "catalysts:run",
}
