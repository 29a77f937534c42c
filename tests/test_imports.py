"""No module imports itself by way of others, not even late or only for its types."""

from graphlib import TopologicalSorter

import grimp


def test_imports_make_no_circle():
    packages = "fightlog", "fightlog_schemas", "fightlog_clients"
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # Sorting raises an error that lists the modules of a circle.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("fightlog.core.dice") < order.index("fightlog.cli")
