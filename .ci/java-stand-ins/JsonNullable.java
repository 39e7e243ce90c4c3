package org.openapitools.jackson.nullable;

public interface JsonNullable<T> {
    boolean isPresent();

    T get();
}
