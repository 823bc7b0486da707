package io.kdb.store.column;

/** The module of the Vector API, which is not loaded unless someone asks for it. */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /**
     * Returns whether the module is there, after trying to load it. {@code --add-modules} loads it too, but makes the JVM
     * print a warning at every start that no flag silences.
     */
    static boolean load() {
        if (ModuleLayer.boot().findModule(NAME).isPresent()) {
            return true;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, NAME);
            return true;
        } catch (ReflectiveOperationException _) {
            return false;
        }
    }
}
