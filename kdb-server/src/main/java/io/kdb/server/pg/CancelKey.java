package io.kdb.server.pg;

/** What a client shows on a second connection to cancel the statement of its first. */
record CancelKey(int process, int secret) {}
