/* Fonts, colours and spacing. */
#include <cmath>
#include <filesystem>

#include "ui.h"

/* The first that is installed; failing all, ImGui's own. */
static ImFont *add_font(const Words &names, float size)
{
    static const char *const folders[] = {"/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF",
                                          "/usr/share/fonts/google-roboto",
                                          "/usr/share/fonts/truetype/dejavu",
                                          "/usr/share/fonts/dejavu-sans-fonts",
                                          "/usr/share/fonts/dejavu-sans-mono-fonts",
                                          "/usr/share/fonts/TTF"};
    /* Latin, Greek and Cyrillic, and punctuation. */
    static const ImWchar ranges[] = {0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2026, 0};
    ImFontAtlas *const atlas = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(size);
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    for (const std::string &name : names)
        for (const char *folder : folders) {
            const std::filesystem::path path = std::filesystem::path(folder) / name;
            std::error_code ignored;
            if (std::filesystem::is_regular_file(path, ignored))
                return atlas->AddFontFromFileTTF(path.c_str(), config.SizePixels, &config, ranges);
        }
    return atlas->AddFontDefault(&config);
}

static void set_colours(ImGuiStyle &style)
{
    const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots)
            style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(value);
    };
    set(colour::text, {ImGuiCol_Text});
    set(colour::dim, {ImGuiCol_TextDisabled});
    set(colour::panel, {ImGuiCol_WindowBg});
    set(IM_COL32(41, 45, 53, 255), {ImGuiCol_PopupBg});
    set(colour::bar, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(colour::field, {ImGuiCol_FrameBg});
    set(IM_COL32(46, 51, 60, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(colour::raised,
        {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    set(IM_COL32(70, 77, 90, 255), {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered});
    set(IM_COL32(62, 126, 214, 70), {ImGuiCol_HeaderHovered});
    set(IM_COL32(62, 126, 214, 130), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    set(colour::accent,
        {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
         ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_ScrollbarGrabActive});
    set(colour::bright, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    set(IM_COL32(10, 11, 14, 140), {ImGuiCol_ModalWindowDimBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
}

void apply_theme(Ui &ui, float density)
{
    const Words plain = {"Roboto-Regular.ttf", "DejaVuSans.ttf"};
    const float pixels = ui.scale * density;
    ImGui::GetIO().FontGlobalScale = 1 / density;
    add_font(plain, 15 * pixels);
    ui.bold = add_font({"Roboto-Medium.ttf", "DejaVuSans-Bold.ttf"}, 15 * pixels);
    ui.small = add_font(plain, 13 * pixels);
    ui.mono = add_font({"DejaVuSansMono.ttf"}, 14 * pixels);
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.IndentSpacing = 11;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.FrameRounding = style.ChildRounding = style.PopupRounding = 4;
    style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.45f;
    style.ScaleAllSizes(ui.scale);
    set_colours(style);
}
