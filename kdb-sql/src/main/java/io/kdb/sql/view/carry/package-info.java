/**
 * What a view remembers from one refresh to the next about its windows and fills, and how a refresh goes on from that
 * without reading their history. All of it describes the rows of the tables, and can be computed anew from them. Internal.
 */
@NullMarked
package io.kdb.sql.view.carry;

import org.jspecify.annotations.NullMarked;
