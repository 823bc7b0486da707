# Starts a JVM for KDB. Both launchers read this file: that of a checkout and that of an installed archive.

# launch HOME CLASS_PATH MAIN_CLASS DEFAULT_JVM_FLAGS CACHE ARGUMENT...
launch() {
    local home=$1 class_path=$2 main=$3 options="$4 ${KDB_JAVA_OPTS:-}" cache=$5
    shift 5
    local given="$options ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}"
    # The JVM refuses to start with two collectors, or with a cache and other flags for sharing classes.
    local collector='-XX:\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC'
    local sharing='-Xshare|-XX:(Shared|ArchiveClasses|DumpLoaded|AOT(Mode|Cache|Configuration))'
    [[ $given =~ $collector ]] || options+=" -XX:+UseParallelGC"
    # The JVM logs to the standard output, where results go, unless it is told otherwise.
    local flags=("-Dkdb.home=$home" -Xlog:disable "-Xlog:all=warning,cds*=off,aot*=off,pagesize=off:stderr")
    [[ ! -f $cache || $given =~ $sharing ]] || flags+=("-XX:AOTCache=$cache")
    # Hash tables and new batches range over much of the heap, and large pages spare them the misses in the TLB.
    [[ ! -d /sys/kernel/mm/transparent_hugepage ]] || flags+=(-XX:+UseTransparentHugePages)
    # In the C locale the JVM cannot read arguments and file names beyond ASCII.
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
    set -f
    # shellcheck disable=SC2086 # the options are a list of words
    exec "$JAVA_HOME/bin/java" "@$home/config/jvm.options" "${flags[@]}" $options -cp "$class_path" "$main" "$@"
}

# warm_up HOME CLASS_PATH CACHE
# Records a short run, and makes the JVM's ahead-of-time cache of it: its classes, loaded and linked. KDB runs without
# the cache too, and the JVM passes over one that does not fit its version, jars or flags.
warm_up() (
    home=$1 class_path=$2 cache=$3
    work=$(mktemp -d "$cache.XXXXXX") && cd "$work" || exit
    trap 'rm -rf "$work"' EXIT
    # The cache cannot hold a class that needs the Vector API, whose module is loaded late.
    common="-Dkdb.plainKernelUses=1000000000 -XX:TieredStopAtLevel=1 -XX:AOTConfiguration=run"
    # With profiles in the cache, the compilers would take the cores from the start itself.
    common+=" -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining"
    step() (launch "$home" "$class_path" io.kdb.cli.WarmUp "$common $1" "" "$home/config/warm-up.sql" db)
    if ! { step -XX:AOTMode=record && step "-XX:AOTMode=create -XX:AOTCache=cache"; } </dev/null >log 2>&1; then
        tail -n 20 log >&2
        echo "kdb: the warm-up failed, so KDB will start more slowly" >&2
        exit 1
    fi
    chmod a+r cache && mv -f cache "$cache"
)
