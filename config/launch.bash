# Starts a JVM for KDB. Both launchers read this file: that of a checkout and that of an installed archive.

# launch HOME CLASS_PATH MAIN_CLASS DEFAULT_JVM_FLAGS CLASS_ARCHIVE ARGUMENT...
launch() {
    local home=$1 class_path=$2 main=$3 options="$4 ${KDB_JAVA_OPTS:-}" class_archive=$5
    shift 5
    # The JVM refuses to start with two collectors.
    local collector='-XX:\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC'
    [[ "$options ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}" =~ $collector ]] || options+=" -XX:+UseParallelGC"
    # The JVM logs to the standard output, where results go, unless it is told otherwise.
    local flags=("-Dkdb.home=$home" -Xlog:disable "-Xlog:all=warning,cds*=off,aot*=off:stderr")
    [[ ! -f $class_archive ]] || flags+=("-XX:SharedArchiveFile=$class_archive")
    # Hash tables and new batches range over much of the heap, and large pages spare them the misses in the TLB.
    [[ ! -d /sys/kernel/mm/transparent_hugepage ]] || flags+=(-XX:+UseTransparentHugePages)
    # In the C locale the JVM cannot read arguments and file names beyond ASCII.
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
    set -f
    # shellcheck disable=SC2086 # the options are a list of words
    exec "$JAVA_HOME/bin/java" "@$home/config/jvm.options" "${flags[@]}" $options -cp "$class_path" "$main" "$@"
}
