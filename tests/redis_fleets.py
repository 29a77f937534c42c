from tests.redis_topologies import PASSWORD
from tests.redis_topologies import Cluster as Sharded
from tests.redis_topologies import SentinelGroup as Watched

__all__ = ["PASSWORD", "Sharded", "Watched"]
