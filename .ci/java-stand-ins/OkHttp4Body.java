package org.openapitools.client;

import java.io.File;
import okhttp3.MediaType;
import okhttp3.RequestBody;

/** OkHttp 4's {@code RequestBody.create}, whose arguments OkHttp 3 takes the other way round. */
class OkHttp4Body {
    static RequestBody create(byte[] content, MediaType type) {
        return RequestBody.create(type, content);
    }

    static RequestBody create(File content, MediaType type) {
        return RequestBody.create(type, content);
    }

    static RequestBody create(String content, MediaType type) {
        return RequestBody.create(type, content);
    }
}
