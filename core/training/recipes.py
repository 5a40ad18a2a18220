"""How each shipped model is fitted."""

from ..models.fit import LawRecipe

RECIPES = {
    recipe.key: recipe
    for recipe in (
        LawRecipe("melting_point", tree_share=0.3),
        LawRecipe("glass_transition"),
        LawRecipe("decomposition", tree_share=0.35),
        LawRecipe("density"),
        LawRecipe("viscosity", tree_share=0.3),
        LawRecipe("heat_capacity"),
        LawRecipe("refractive_index", tree_share=0.25),
        LawRecipe("conductivity", tree_share=0.3),
        LawRecipe("surface_tension"),
        LawRecipe("thermal_conductivity"),
        LawRecipe("co2_solubility"),
        LawRecipe("water_affinity", tree_share=0.2),
        LawRecipe("cytotoxicity", tree_share=0.45),
        LawRecipe("cmc", tree_share=0.25),
    )
}
