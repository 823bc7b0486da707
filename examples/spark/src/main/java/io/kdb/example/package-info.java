/** Apache Spark over a KDB lake. */
package io.kdb.example;
