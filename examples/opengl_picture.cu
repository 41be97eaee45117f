// Paints the Mandelbrot set into an OpenGL texture, has OpenGL draw it, and saves what it drew as picture.ppm.
// The context comes from EGL and needs no display; with a window, only open_opengl would differ.
//     softwarp run examples/opengl_picture.cu -lEGL -lGL
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <cstdio>
#include <cstdlib>
#include <cuda_gl_interop.h>
#include <vector>

static void require(bool holds, const char *problem)
{
    if (holds) return;
    fprintf(stderr, "%s\n", problem);
    exit(EXIT_FAILURE);
}

static void check(cudaError_t error) { require(error == cudaSuccess, cudaGetErrorString(error)); }

const int side = 256, most_steps = 64;

__global__ void paint(cudaSurfaceObject_t canvas)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y, steps = 0;
    float2 c = {3.0F * column / side - 2, 3.0F * row / side - 1.5F}, z = c;
    for (; steps < most_steps && z.x * z.x + z.y * z.y < 4; steps++)
        z = {z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y};
    uchar4 colour = steps == most_steps ? make_uchar4(255, 255, 255, 255) : make_uchar4(4 * steps, 2 * steps, 96, 255);
    surf2Dwrite(colour, canvas, column * sizeof colour, row); // x counts bytes
}

static void open_opengl()
{
    auto query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device;
    EGLint count = 0;
    require(query_devices && query_devices(1, &device, &count) && count == 1, "EGL has no device");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    require(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API), "EGL has no OpenGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "EGL made no context");

    GLuint framebuffer, screen;
    glCreateRenderbuffers(1, &screen);
    glNamedRenderbufferStorage(screen, GL_RGBA8, side, side);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, screen);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, side, side);
}

// The texture belongs to CUDA from mapping to unmapping, and to OpenGL at all other times.
static void paint_texture(cudaGraphicsResource_t shared)
{
    cudaResourceDesc resource = {};
    cudaSurfaceObject_t canvas;
    check(cudaGraphicsMapResources(1, &shared));
    resource.resType = cudaResourceTypeArray;
    check(cudaGraphicsSubResourceGetMappedArray(&resource.res.array.array, shared, 0, 0));
    check(cudaCreateSurfaceObject(&canvas, &resource));
    paint<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(canvas);
    check(cudaDestroySurfaceObject(canvas));
    check(cudaGraphicsUnmapResources(1, &shared));
}

int main()
{
    open_opengl();
    GLuint picture;
    glGenTextures(1, &picture);
    glBindTexture(GL_TEXTURE_2D, picture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, side, side);
    cudaGraphicsResource_t shared;
    check(cudaGraphicsGLRegisterImage(&shared, picture, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsSurfaceLoadStore));
    paint_texture(shared);

    const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    glEnable(GL_TEXTURE_2D);
    glBegin(GL_QUADS);
    for (const int *corner : corners) {
        glTexCoord2iv(corner);
        glVertex2i(2 * corner[0] - 1, 2 * corner[1] - 1);
    }
    glEnd();
    std::vector<uchar3> pixels(side * side);
    glReadPixels(0, 0, side, side, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    check(cudaGraphicsUnregisterResource(shared));
    require(pixels[side / 2 * side + side / 2].z == 255 && pixels[0].z == 96, "the picture is wrong");

    FILE *file = fopen("picture.ppm", "wb");
    require(file, "cannot write picture.ppm");
    fprintf(file, "P6 %d %d 255\n", side, side);
    fwrite(pixels.data(), sizeof(uchar3), pixels.size(), file);
    require(fclose(file) == 0, "cannot write picture.ppm");
    puts("wrote picture.ppm");
}
