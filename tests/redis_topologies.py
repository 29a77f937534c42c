"""Several Redis servers that replicate, elect and shard, all on loopback and with a password."""

from contextlib import ExitStack

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.redis_server import RedisServer, free_port, wait_for

PASSWORD = "open-sesame"


class ReplicaSet(ExitStack):
    """A primary and its replicas, with nobody to promote one."""

    def __init__(self, folder, replicas=1):
        super().__init__()
        self.folder, self.replicas, self.servers = folder, replicas, []

    def __enter__(self):
        with ExitStack() as unless_it_works:
            unless_it_works.push(self)
            self.start_servers()
            unless_it_works.pop_all()
        return self

    def start_servers(self):
        primary = self.launch()
        for _ in range(self.replicas):
            self.launch("--replicaof", "127.0.0.1", primary.port)
        self.wait_for_replicas(primary)
        self.url = primary.url

    def launch(self, *options, files=("redis.conf",)):
        folder = self.folder / f"redis-{len(self.servers)}"
        server = RedisServer(
            folder, "--masterauth", PASSWORD, *options, files=files, password=PASSWORD
        )
        self.servers.append(self.enter_context(server))
        return server

    def wait_for_replicas(self, primary):
        def online():
            replication = primary.client.info("replication").values()
            return sum(isinstance(one, dict) and one["state"] == "online" for one in replication)

        wait_for(lambda: online() == self.replicas, "the replicas")

    def primary_of(self, key):
        return self.servers[0]

    def on_port(self, port):
        return next(server for server in self.servers if server.port == int(port))


class SentinelGroup(ReplicaSet):
    """The same, under three Sentinels."""

    def start_servers(self):
        super().start_servers()
        self.sentinels = [self.launch_sentinel(number) for number in range(3)]
        for sentinel in self.sentinels:
            wait_for(lambda s=sentinel: self.knows_everyone(s), "the Sentinels to meet")
        hosts = ",".join(sentinel.address for sentinel in self.sentinels)
        self.url = f"redis+sentinel://:{PASSWORD}@{hosts}/fightlog?sentinel_password={PASSWORD}"

    def launch_sentinel(self, number):
        sentinel = RedisServer(
            self.folder / f"sentinel-{number}",
            "--sentinel",
            files=("redis-sentinel.conf",),
            password=PASSWORD,
        )
        with (sentinel.folder / "redis.conf").open("a") as settings:
            print(f"sentinel monitor fightlog 127.0.0.1 {self.servers[0].port} 2", file=settings)
            print(f"sentinel auth-pass fightlog {PASSWORD}", file=settings)
        return self.enter_context(sentinel)

    def knows_everyone(self, sentinel):
        watched = sentinel.client.info("sentinel")["master0"]
        return (watched["slaves"], watched["sentinels"]) == (self.replicas, 3)

    def primary_of(self, key):
        watched = self.sentinels[0].client.info("sentinel")["master0"]
        return self.on_port(watched["address"].rpartition(":")[2])


class Cluster(ReplicaSet):
    """A Cluster of three shards, each with its replicas."""

    def start_servers(self):
        buses = [free_port() for _ in range(3 * (1 + self.replicas))]
        for bus in buses:
            self.launch("--cluster-port", bus, files=("redis.conf", "redis-cluster.conf"))
        primaries, replicas = self.servers[:3], self.servers[3:]
        for shard, primary in enumerate(primaries):
            first, after = (REDIS_CLUSTER_HASH_SLOTS * edge // 3 for edge in (shard, shard + 1))
            self.cluster_command(primary, "ADDSLOTSRANGE", first, after - 1)
            self.cluster_command(primary, "SET-CONFIG-EPOCH", shard + 1)
        for server in self.servers:
            for other, bus in zip(self.servers, buses, strict=True):
                self.cluster_command(server, "MEET", "127.0.0.1", other.port, bus)
        for number, replica in enumerate(replicas):
            name = self.cluster_command(primaries[number % 3], "MYID")
            wait_for(
                lambda r=replica, n=name: n in self.cluster_command(r, "NODES"),
                "the Cluster to meet",
            )
            self.cluster_command(replica, "REPLICATE", name)
        for primary in primaries:
            self.wait_for_replicas(primary)
        for server in self.servers:
            wait_for(lambda s=server: self.knows_everyone(s), "the Cluster to agree")
        self.url = f"redis+cluster://:{PASSWORD}@{','.join(one.address for one in primaries)}"

    def cluster_command(self, server, *request):
        return server.client.execute_command("CLUSTER", *request)

    def knows_everyone(self, server):
        runs = self.cluster_command(server, "SLOTS")
        is_whole = (
            len(runs) == 3
            and self.cluster_command(server, "NODES").count(b"slave") == 3 * self.replicas
        )
        return is_whole and b"cluster_state:ok" in self.cluster_command(server, "INFO")

    def primary_of(self, key):
        alive = next(server for server in self.servers if server.process.poll() is None)
        slot = key_slot(key.encode())
        runs = self.cluster_command(alive, "SLOTS")
        return self.on_port(next(run[2][1] for run in runs if run[0] <= slot <= run[1]))
