/* glTF's numbers for how a texture is sampled, which are OpenGL's. */
#ifndef LP_GLTF_SAMPLERS_H
#define LP_GLTF_SAMPLERS_H

enum {
    FILTER_NEAREST = 9728,
    WRAP_REPEAT = 10497,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
};

#endif
