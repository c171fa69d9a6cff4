/* One of Unity's files in memory, or a folder of them. Text and binary differ in how they mutate.
 */
#include "fuzz.h"

void fuzz_unity(lp_bytes input)
{
    lope_load_def def = fuzz_load_def();
    def.mirror = input.size % 3 ? LOPE_MIRROR_X : LOPE_MIRROR_Z;
    if (!fuzz_put_files(input)) {
        fuzz_use_bytes(input, &def);
        return;
    }
    lope_asset *asset;
    lope_error error = {0};
    if (fuzz_ok(lope_asset_load_file(fuzz_folder(), &def, &asset, &error), &error))
        fuzz_use_asset(asset);
}
