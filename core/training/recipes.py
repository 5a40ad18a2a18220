"""How each shipped model is fitted."""

from ..learners.kernel_fit import Search
from ..learners.trees import Boosting
from ..models.fit import LawRecipe

_ROBUST = Search(left_out_share=0.5)
# The more toxic ion sets a salt's toxicity, and trees that look for the best cut find that sooner.
_GREEDY = Boosting(
    rate=0.04, huber=1, random_cuts=False, salts_in_a_leaf=5, column_share=0.3, substructures=0
)

RECIPES = {
    recipe.key: recipe
    for recipe in (
        LawRecipe("melting_point", tree_share=0.25, search=Search(batch=1200, left_out_share=0.5)),
        LawRecipe("glass_transition", network_share=0.3),
        LawRecipe(
            "decomposition",
            tree_share=0.2,
            network_share=0.2,
            search=Search(steps=160, batch=450, left_out_share=1),
        ),
        LawRecipe("density", search=_ROBUST),
        LawRecipe("viscosity", tree_share=0.15, network_share=0.3, search=_ROBUST),
        LawRecipe("heat_capacity", search=_ROBUST),
        LawRecipe("refractive_index", tree_share=0.2, network_share=0.2),
        LawRecipe("conductivity", tree_share=0.2, network_share=0.2),
        LawRecipe("surface_tension", tree_share=0.25),
        LawRecipe("thermal_conductivity"),
        LawRecipe("co2_solubility"),
        LawRecipe("water_affinity", tree_share=0.2, network_share=0.2),
        LawRecipe("cytotoxicity", tree_share=0.45, boosting=_GREEDY),
        LawRecipe("cmc", tree_share=0.25, network_share=0.25),
    )
}
