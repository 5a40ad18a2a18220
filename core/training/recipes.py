"""How each shipped model is fitted."""

from ..models.fit import LawRecipe

RECIPES = {
    recipe.key: recipe
    for recipe in (
        LawRecipe("melting_point", trees=700, tree_share=0.4),
        LawRecipe("glass_transition"),
        LawRecipe("decomposition"),
        LawRecipe("density"),
        LawRecipe("viscosity"),
        LawRecipe("heat_capacity"),
        LawRecipe("refractive_index"),
        LawRecipe("conductivity"),
        LawRecipe("surface_tension"),
        LawRecipe("thermal_conductivity"),
        LawRecipe("co2_solubility"),
        LawRecipe("water_affinity"),
        LawRecipe("cytotoxicity"),
        LawRecipe("cmc"),
    )
}
